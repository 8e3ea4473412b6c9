import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int top = in.nextInt();
        int commands = in.nextInt();
        // Write your code here.
    }
}
