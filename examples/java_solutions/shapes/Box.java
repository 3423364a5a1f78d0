/** The rectangle between two opposite corners. */
public class Box implements Shape {
    private final Point low;
    private final Point high;

    public Box(Point one, Point other) {
        low = new Point(Math.min(one.x(), other.x()), Math.min(one.y(), other.y()));
        high = new Point(Math.max(one.x(), other.x()), Math.max(one.y(), other.y()));
    }

    @Override
    public double area() {
        return (high.x() - low.x()) * (high.y() - low.y());
    }

    /** The edge is inside. */
    @Override
    public boolean contains(Point point) {
        return low.x() <= point.x() && point.x() <= high.x() && low.y() <= point.y() && point.y() <= high.y();
    }
}
