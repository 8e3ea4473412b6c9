public abstract class Ticket {
    public static Ticket adult() { return new AdultTicket(); }
    public static Ticket child(int age) { return new ChildTicket(age); }
    public static Ticket group(int size) { return new GroupTicket(size); }

    public abstract int price();
    public abstract String label();
}

class AdultTicket extends Ticket {
    @Override public int price() { return 12; }
    @Override public String label() { return "Adult"; }
}

class ChildTicket extends Ticket {
    private final int age;

    ChildTicket(int age) { this.age = age; }

    @Override public int price() { return age < 5 ? 0 : 6; }
    @Override public String label() { return "Child (age " + age + ")"; }
}

class GroupTicket extends Ticket {
    private final int size;

    GroupTicket(int size) { this.size = size; }

    @Override public int price() { return 9 * size; }
    @Override public String label() { return "Group of " + size; }
}
