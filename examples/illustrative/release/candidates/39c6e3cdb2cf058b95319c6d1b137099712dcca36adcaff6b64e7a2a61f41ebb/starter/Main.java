public class Main {
    public static void main(String[] args) {
        // TODO: read the results and print the table.
    }
}
