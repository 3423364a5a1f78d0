package assay;

import java.lang.reflect.Type;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values that a rubric allows for a parameter, or for its elements. Each choice is a literal, or a range such as 1..12 or a..z. */
final class Domain {
    private static final Pattern NUMBERS = Pattern.compile("(-?\\d+(?:\\.\\d+)?)\\.\\.(-?\\d+(?:\\.\\d+)?)");
    private static final Pattern CHARACTERS = Pattern.compile("(.)\\.\\.(.)");

    private final List<String> choices;

    Domain(List<String> choices) {
        this.choices = choices;
    }

    /** Whether a domain says anything of such terms. */
    static boolean covers(Term.Kind kind) {
        return kind.compareTo(Term.Kind.DATE) <= 0;
    }

    /** The least and the greatest; null if the choice is a literal. */
    private static double[] endsOf(String choice, Term.Kind kind) {
        Matcher range = (kind == Term.Kind.CHAR ? CHARACTERS : NUMBERS).matcher(choice);
        if (!range.matches() || !(kind.isNumber() || kind == Term.Kind.CHAR)) return null;
        if (kind == Term.Kind.CHAR) return new double[] {range.group(1).charAt(0), range.group(2).charAt(0)};
        return new double[] {Double.parseDouble(range.group(1)), Double.parseDouble(range.group(2))};
    }

    /** Null if each choice is a value of that type, or of its elements. */
    String faultFor(Type type) {
        Set<Term.Kind> kinds = EnumSet.noneOf(Term.Kind.class);
        for (Class<?> part : Types.classesIn(type)) {
            Term.Kind kind = Arguments.kindOf(Lookup.boxed(part));
            if (kind != null && covers(kind)) kinds.add(kind);
        }
        if (kinds.isEmpty()) return "holds no number, character or text, so it can have no 'values'";
        for (Term.Kind kind : kinds) {
            for (String choice : choices) {
                double[] ends = endsOf(choice, kind);
                if (ends != null ? ends[0] > ends[1] : !isLiteral(choice, kind)) return "cannot be '" + choice + "'; give values of its type, or a range such as 1..12";
            }
        }
        return null;
    }

    private static boolean isLiteral(String choice, Term.Kind kind) {
        try {
            new Term(kind, choice).evaluate(Map.of());
            return kind == Term.Kind.CHAR ? choice.length() == 1 : kind != Term.Kind.BOOLEAN || choice.matches("true|false");
        } catch (ReflectiveOperationException | RuntimeException malformed) {
            return false;
        }
    }

    Term draw(Term.Kind kind, Random random) {
        String choice = choices.get(random.nextInt(choices.size()));
        double[] ends = endsOf(choice, kind);
        if (ends == null) return new Term(kind, choice);
        double share = random.nextInt(4) == 0 ? random.nextInt(2) : kind.isWhole() ? random.nextDouble() : random.nextInt(65) / 64.0;
        double value = ends[0] + share * (ends[1] - ends[0]);
        if (kind == Term.Kind.CHAR) return new Term(kind, (char) Math.round(value));
        return kind.isWhole() ? new Term(kind, Math.round(value)) : new Term(kind, value);
    }

    boolean allows(Term whole) {
        return whole.flattened().stream().allMatch(term -> !covers(term.kind) || choices.stream().anyMatch(choice -> {
            double[] ends = endsOf(choice, term.kind);
            if (ends == null) return choice.equals(term.text);
            double value = term.kind == Term.Kind.CHAR ? term.text.charAt(0) : Double.parseDouble(term.text);
            return ends[0] <= value && value <= ends[1];
        }));
    }
}
