public class Spread {
    public static void main(String[] args) {
        // TODO: read the list, and print its smallest value, its largest and their difference.
    }
}
