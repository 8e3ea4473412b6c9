"""The names that a program has under LiveCodeBench's harness. The order decides which of two with one name it gets."""
# ruff: noqa: F401, F403, I001, UP029

from string import *
from re import *
from datetime import *
from collections import *
from heapq import *
from bisect import *
from copy import *
from math import *
from random import *
from statistics import *
from itertools import *
from functools import *
from operator import *
from io import *
from sys import *
from json import *
from builtins import *
from typing import *

import bisect
import collections
import copy
import datetime
import functools
import heapq
import io
import itertools
import json
import math
import operator
import random
import re
import statistics
import string
import sys

sys.setrecursionlimit(50_000)
