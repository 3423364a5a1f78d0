package assay;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What an instructor should know of each check, and what they must settle. */
final class Notes {
    private final Map<String, Set<String>> remarks = new TreeMap<>();
    private final Map<String, Set<String>> questions = new TreeMap<>();

    void remark(Api.Entry entry, String text) {
        if (entry.isChecked) remarks.computeIfAbsent(entry.name, name -> new TreeSet<>()).add(" " + text + ".");
    }

    void ask(Api.Entry entry, String doubt, String remedy) {
        if (entry.isChecked) questions.computeIfAbsent(entry.name, name -> new TreeSet<>()).add(": " + doubt + "; " + remedy + ".");
    }

    /** The remedy of adding one of two sentences, which promises.cpp understands. */
    static String either(String one, String other) {
        return "in reference/, say \"" + one + "\" or \"" + other + "\" in its comment instead";
    }

    void write(Wire.Writer writer) {
        for (Map<String, Set<String>> notes : List.of(remarks, questions)) {
            List<String> lines = new ArrayList<>();
            notes.forEach((name, texts) -> texts.forEach(text -> lines.add(name + text)));
            writer.texts(lines);
        }
    }
}
