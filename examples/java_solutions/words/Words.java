import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A word is a run of letters, and is taken in lower case. */
public class Words {
    public static Map<String, Integer> count(String text) {
        Map<String, Integer> counts = new HashMap<>();
        for (String word : text.toLowerCase().split("[^a-z]+")) {
            if (!word.isEmpty()) counts.put(word, counts.getOrDefault(word, 0) + 1);
        }
        return counts;
    }

    /** The words that occur more than once, in any order. */
    public static List<String> repeated(String text) {
        List<String> words = new ArrayList<>();
        for (Map.Entry<String, Integer> entry : count(text).entrySet()) {
            if (entry.getValue() > 1) words.add(entry.getKey());
        }
        return words;
    }

    /** "aaab" becomes "a3b". */
    public static String compress(String text) {
        StringBuilder result = new StringBuilder();
        int start = 0;
        while (start < text.length()) {
            int end = start;
            while (end < text.length() && text.charAt(end) == text.charAt(start)) end++;
            result.append(text.charAt(start));
            if (end - start > 1) result.append(end - start);
            start = end;
        }
        return result.toString();
    }

    /** Moves each small letter on in the alphabet. Precondition: shift >= 0. */
    public static String rotate(String text, int shift) {
        char[] letters = text.toCharArray();
        for (int at = 0; at < letters.length; at++) {
            if (letters[at] >= 'a' && letters[at] <= 'z') letters[at] = (char) ('a' + (letters[at] - 'a' + shift) % 26);
        }
        return new String(letters);
    }
}
