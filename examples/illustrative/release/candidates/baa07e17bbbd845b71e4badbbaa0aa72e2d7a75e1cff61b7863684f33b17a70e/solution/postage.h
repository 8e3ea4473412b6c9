#pragma once

int postage(int grams);
