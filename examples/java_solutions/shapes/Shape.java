public interface Shape {
    double area();

    boolean contains(Point point);
}
