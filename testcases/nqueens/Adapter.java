import assay.Student;

class Adapter {
    private static Student.Member member(String declaration) {
        return Student.member("NQueensPuzzle", declaration);
    }

    static int[] solvedQueenColumns(int n) throws Exception {
        Student.Member getQueenColumn = member("public int getQueenColumn(int row)");
        Object puzzle = member("public NQueensPuzzle(int numQueens)").call(n);
        int[] columns = new int[n];
        for (int row = 0; row < n; row++) columns[row] = (int) getQueenColumn.callOn(puzzle, row);
        return columns;
    }

    static String showSolvedQueenColumns(int n) {
        return "new NQueensPuzzle(" + n + ")";
    }

    static String showQueensSolveResult(int n) {
        return "new NQueensPuzzle(" + n + ").solve(0)";
    }

    // The constructor discards solve's result, so ask again.
    static boolean queensSolveResult(int n) throws Exception {
        Object puzzle = member("public NQueensPuzzle(int numQueens)").call(n);
        return (boolean) member("private boolean solve(int row)").callOn(puzzle, 0);
    }
}
