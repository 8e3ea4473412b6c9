import java.util.*;

public class MergeSort {
    public static <T> List<T> sort(List<T> items, Comparator<? super T> order) {
        throw new UnsupportedOperationException("TODO");
    }
}
