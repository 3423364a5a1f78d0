import java.util.List;

public class Drawing {
    /** The area of the shapes that contain the point, added up. */
    public static double areaOver(List<? extends Shape> shapes, Point point) {
        double area = 0;
        for (Shape shape : shapes) {
            if (shape.contains(point)) area += shape.area();
        }
        return area;
    }
}
