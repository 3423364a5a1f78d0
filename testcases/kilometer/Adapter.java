import assay.Student;

class Adapter {
    static long vankinsKilometer(int[][] board) throws Exception {
        return (long) Student.member("VankinsKilometer", "public static long vankinsKilometer(int[][] board)").call((Object) board);
    }
}
