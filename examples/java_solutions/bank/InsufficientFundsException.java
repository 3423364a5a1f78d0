public class InsufficientFundsException extends Exception {
    private static final long serialVersionUID = 1;
}
