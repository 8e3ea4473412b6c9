public class Ticket {
    private static final int ADULT = 0, CHILD = 1, GROUP = 2;
    private final int type, age, size;

    private Ticket(int type, int age, int size) {
        this.type = type;
        this.age = age;
        this.size = size;
    }

    public static Ticket adult() { return new Ticket(ADULT, 0, 1); }
    public static Ticket child(int age) { return new Ticket(CHILD, age, 1); }
    public static Ticket group(int size) { return new Ticket(GROUP, 0, size); }

    public int price() {
        switch (type) {
            case ADULT: return 12;
            case CHILD: return age < 5 ? 0 : 6;
            case GROUP: return 9 * size;
            default: throw new IllegalStateException();
        }
    }

    public String label() {
        switch (type) {
            case ADULT: return "Adult";
            case CHILD: return "Child (age " + age + ")";
            case GROUP: return "Group of " + size;
            default: throw new IllegalStateException();
        }
    }
}
