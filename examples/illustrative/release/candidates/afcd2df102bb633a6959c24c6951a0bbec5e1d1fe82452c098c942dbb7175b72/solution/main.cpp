#include <iomanip>
#include <iostream>
#include <string>
using namespace std;

int main() {
    string name;
    int quantity, price, total = 0;
    cout << fixed << setprecision(2);
    while (cin >> name >> quantity >> price) {
        int cost = quantity * price;
        total += cost;
        cout << left << setw(12) << name << right << setw(4) << quantity
             << setw(10) << cost / 100.0 << '\n';
    }
    cout << left << setw(16) << "TOTAL" << right << setw(10) << total / 100.0 << '\n';
}
