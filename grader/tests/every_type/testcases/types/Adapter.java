import assay.Changed;
import assay.Student;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

class Adapter {
    enum Colour { RED, GREEN }

    static class Item {
        String name;
        Colour colour;
        Optional<Integer> count;
    }

    static class Pair {
        int number;
        char letter;
    }

    static class Flags {
        boolean first;
        boolean second;
    }

    static class Turned {
        char letter;
        int number;
        boolean differ;
    }

    static double mean(double[] values) throws Exception {
        return (double) Student.member("Types", "static double mean(double[] values)").call((Object) values);
    }

    static Map<Colour, Set<String>> regroup(List<Item> items) {
        Map<Colour, Set<String>> groups = new TreeMap<>();
        for (Item item : items) groups.computeIfAbsent(item.colour, colour -> new TreeSet<>()).add(item.name);
        return groups;
    }

    static Turned turn(Pair pair, Flags flags) {
        Turned turned = new Turned();
        turned.letter = pair.letter;
        turned.number = pair.number;
        turned.differ = flags.first != flags.second;
        return turned;
    }

    static void sortInPlace(@Changed int[] values) throws Exception {
        Student.member("Types", "static void sortInPlace(int[] values)").call((Object) values);
    }

    static void greet(String name) throws Exception {
        Student.member("Types", "static void greet(String name)").call(name);
    }

    static long twice(int value) {
        return 2L * value;
    }
}
