import java.util.*;

public class MergeSort {
    public static <T> List<T> sort(List<T> items, Comparator<? super T> order) {
        if (items.size() < 2) return new ArrayList<>(items);
        int middle = items.size() / 2;
        List<T> left = sort(items.subList(0, middle), order);
        List<T> right = sort(items.subList(middle, items.size()), order);
        List<T> result = new ArrayList<>();
        int i = 0, j = 0;
        while (i < left.size() && j < right.size()) {
            if (order.compare(left.get(i), right.get(j)) <= 0) result.add(left.get(i++));
            else result.add(right.get(j++));
        }
        result.addAll(left.subList(i, left.size()));
        result.addAll(right.subList(j, right.size()));
        return result;
    }
}
