import assay.Student;

class Adapter {
    static long choose(int n, int k) throws Exception {
        return (long) Student.member("Choose", "public static long choose(int n, int k)").call(n, k);
    }
}
