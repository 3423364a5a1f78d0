import assay.Student;

class Adapter {
    static long vankinsMile(int[][] board) throws Exception {
        return (long) Student.member("VankinsMile", "public static long vankinsMile(int[][] board)").call((Object) board);
    }
}
