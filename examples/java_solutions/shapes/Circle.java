public record Circle(Point centre, int radius) implements Shape {
    /** @throws IllegalArgumentException if the radius is negative */
    public Circle {
        if (radius < 0) throw new IllegalArgumentException();
    }

    @Override
    public double area() {
        return Math.PI * radius * radius;
    }

    /** The edge is inside. */
    @Override
    public boolean contains(Point point) {
        int across = point.x() - centre.x();
        int up = point.y() - centre.y();
        return across * across + up * up <= radius * radius;
    }
}
