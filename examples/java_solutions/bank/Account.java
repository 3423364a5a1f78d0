/** Accounts are numbered from 1001, in the order in which they are opened. */
public class Account {
    private static int opened;

    private final int number;
    private double balance;

    public Account() {
        opened++;
        number = 1000 + opened;
    }

    public int getNumber() {
        return number;
    }

    public double getBalance() {
        return balance;
    }

    /** @throws IllegalArgumentException unless the amount is above zero */
    public void deposit(double amount) {
        if (amount <= 0) throw new IllegalArgumentException("not an amount: " + amount);
        balance += amount;
    }

    /** The balance may fall to -50. Precondition: amount > 0. */
    public void transfer(Account to, double amount) throws InsufficientFundsException {
        take(amount);
        to.balance += amount;
    }

    /** Pays 2% on a balance of at least 100, and charges 10% on a debt. */
    public void endYear() {
        if (balance >= 100) balance *= 1.02;
        if (balance < 0) balance *= 1.1;
    }

    private void take(double amount) throws InsufficientFundsException {
        if (balance - amount < -50) throw new InsufficientFundsException();
        balance -= amount;
    }
}
