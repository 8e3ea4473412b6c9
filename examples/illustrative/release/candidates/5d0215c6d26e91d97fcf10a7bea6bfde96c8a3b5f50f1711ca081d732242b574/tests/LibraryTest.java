import static org.junit.jupiter.api.Assertions.*;
import java.util.*;
import org.junit.jupiter.api.Test;

class LibraryTest {
    private final List<Library.Book> books = List.of(
        new Library.Book("Waves", "Woolf", 1931),
        new Library.Book("Emma", "Austen", 1815),
        new Library.Book("Orlando", "Woolf", 1928),
        new Library.Book("Emma", "Austen", 1816));

    @Test void titlesBefore() {
        assertEquals(List.of("Emma", "Orlando", "Emma"), Library.titlesBefore(books, 1931));
        assertEquals(List.of("Waves", "Emma", "Orlando", "Emma"), Library.titlesBefore(books, 1932));
    }

    @Test void authors() {
        assertEquals(List.of("Austen", "Woolf"), Library.authors(books));
    }

    @Test void titlesByAuthor() {
        assertEquals(Map.of("Woolf", List.of("Waves", "Orlando"), "Austen", List.of("Emma", "Emma")),
            Library.titlesByAuthor(books));
    }

    @Test void empty() {
        assertTrue(Library.titlesBefore(List.of(), 2000).isEmpty());
        assertTrue(Library.authors(List.of()).isEmpty());
        assertTrue(Library.titlesByAuthor(List.of()).isEmpty());
    }
}
