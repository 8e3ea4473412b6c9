import java.util.*;

public class Library {
    public record Book(String title, String author, int year) {}

    public static List<String> titlesBefore(List<Book> books, int year) {
        List<String> result = new ArrayList<>();
        for (Book b : books) {
            if (b.year() < year) result.add(b.title());
        }
        return result;
    }

    public static List<String> authors(List<Book> books) {
        List<String> result = new ArrayList<>();
        for (Book b : books) {
            if (!result.contains(b.author())) result.add(b.author());
        }
        Collections.sort(result);
        return result;
    }

    public static Map<String, List<String>> titlesByAuthor(List<Book> books) {
        Map<String, List<String>> result = new HashMap<>();
        for (Book b : books) {
            if (!result.containsKey(b.author())) result.put(b.author(), new ArrayList<>());
            result.get(b.author()).add(b.title());
        }
        return result;
    }
}
