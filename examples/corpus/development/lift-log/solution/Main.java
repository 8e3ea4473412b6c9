import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int top = in.nextInt();
        int commands = in.nextInt();
        int floor = 0;
        int travelled = 0;
        for (int i = 0; i < commands; i++) {
            int target = switch (in.next()) {
                case "UP" -> floor + in.nextInt();
                case "DOWN" -> floor - in.nextInt();
                default -> 0;
            };
            if (target < 0 || target > top) {
                System.out.println("refused");
            } else {
                travelled += Math.abs(target - floor);
                floor = target;
            }
        }
        System.out.println("floor " + floor + ", travelled " + travelled);
    }
}
