#pragma once
void caesar(char text[], int shift);
