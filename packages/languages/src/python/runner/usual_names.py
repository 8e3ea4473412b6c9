"""What starter code for a call takes for granted, as the judges that it comes from do. It runs before the program."""
# ruff: noqa: F401, UP035

import bisect
import collections
import fractions
import functools
import heapq
import itertools
import math
import operator
import random
import re
import string
import sys
import typing
from bisect import bisect_left, bisect_right, insort
from collections import ChainMap, Counter, OrderedDict, defaultdict, deque
from functools import cache, cmp_to_key, lru_cache, reduce
from heapq import heapify, heappop, heappush, heappushpop, heapreplace, nlargest, nsmallest
from itertools import accumulate, combinations, permutations, product
from math import ceil, cos, exp, fabs, floor, gcd, inf, log, log2, sin, sqrt, tan
from typing import Any, Callable, Dict, Iterable, List, Optional, Set, Tuple, Union
