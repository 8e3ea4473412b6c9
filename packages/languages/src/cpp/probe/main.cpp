#include "exgen_probe.hpp"
// Written for each run.
#include "exgen_calls.hpp"

int main() {
  exgen_calls();
  exgen::finish();
}
