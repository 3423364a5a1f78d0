package library;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

public class Library {
    private final Map<String, Book> books = new HashMap<>();
    private final Map<String, Integer> dueDays = new HashMap<>();

    /** False, with nothing added, if there is a book of that title. */
    public boolean add(Book book) {
        return books.putIfAbsent(book.title(), book) == null;
    }

    /** False if the book is unknown, out, or not for loan. */
    public boolean lend(String title, int day) {
        Book book = books.get(title);
        if (book == null || dueDays.containsKey(title) || book.genre().loanDays() == 0) return false;
        dueDays.put(title, day + book.genre().loanDays());
        return true;
    }

    /**
     * Gives the fine: 25 cents for each day late, and 500 at most.
     *
     * @throws IllegalStateException if the book is not out
     */
    public int giveBack(String title, int day) {
        if (!dueDays.containsKey(title)) throw new IllegalStateException(title + " is not out");
        int late = day - dueDays.remove(title);
        return Math.min(500, 25 * Math.max(0, late));
    }

    public Set<Book> onShelf(Genre genre) {
        return books.values().stream()
                .filter(book -> book.genre() == genre && !dueDays.containsKey(book.title()))
                .collect(Collectors.toSet());
    }
}
