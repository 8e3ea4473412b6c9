#include <iomanip>
#include <iostream>
#include <string>

int main() {
    // TODO: read the items and print the receipt.
}
