"""The names that a program has under the harness of APPS without importing them."""
# ruff: noqa: F401, F403, I001, UP035

import collections
import fractions
import heapq
import itertools
import math
import random
import sys
import time
import numpy as np
from collections import ChainMap, Counter, OrderedDict, defaultdict, deque
from functools import lru_cache
from heapq import *
from itertools import accumulate, combinations, permutations, product
from math import ceil, cos, exp, fabs, floor, gcd, log, log2, sin, sqrt, tan
from sys import stdin, stdout
from typing import List, Tuple
