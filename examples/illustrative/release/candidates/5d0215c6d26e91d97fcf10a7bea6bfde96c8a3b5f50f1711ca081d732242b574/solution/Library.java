import java.util.*;
import java.util.stream.Collectors;

public class Library {
    public record Book(String title, String author, int year) {}

    public static List<String> titlesBefore(List<Book> books, int year) {
        return books.stream().filter(b -> b.year() < year).map(Book::title).toList();
    }

    public static List<String> authors(List<Book> books) {
        return books.stream().map(Book::author).distinct().sorted().toList();
    }

    public static Map<String, List<String>> titlesByAuthor(List<Book> books) {
        return books.stream().collect(
            Collectors.groupingBy(Book::author, Collectors.mapping(Book::title, Collectors.toList())));
    }
}
