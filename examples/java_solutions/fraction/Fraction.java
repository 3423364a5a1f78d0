/** A rational number in its lowest terms, with a positive denominator. */
public final class Fraction implements Comparable<Fraction> {
    private final int numerator;
    private final int denominator;

    /** @throws ArithmeticException if the denominator is zero */
    public Fraction(int numerator, int denominator) {
        if (denominator == 0) throw new ArithmeticException("division by zero");
        int divisor = gcd(Math.abs(numerator), Math.abs(denominator)) * Integer.signum(denominator);
        this.numerator = numerator / divisor;
        this.denominator = denominator / divisor;
    }

    public Fraction plus(Fraction other) {
        return new Fraction(numerator * other.denominator + other.numerator * denominator,
                denominator * other.denominator);
    }

    /** @throws ArithmeticException if the other is zero */
    public Fraction dividedBy(Fraction other) {
        return new Fraction(numerator * other.denominator, denominator * other.numerator);
    }

    public double toDouble() {
        return (double) numerator / denominator;
    }

    @Override
    public int compareTo(Fraction other) {
        return Integer.compare(numerator * other.denominator, other.numerator * denominator);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Fraction that && numerator == that.numerator && denominator == that.denominator;
    }

    @Override
    public int hashCode() {
        return java.util.Objects.hash(numerator, denominator);
    }

    /** Such as "-3/4", or "2" for a whole number. */
    @Override
    public String toString() {
        return denominator == 1 ? "" + numerator : numerator + "/" + denominator;
    }

    private static int gcd(int left, int right) {
        return right == 0 ? left : gcd(right, left % right);
    }
}
