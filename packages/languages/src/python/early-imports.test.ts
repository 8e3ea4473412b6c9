import { expect, test } from 'vitest';
import { textTree } from '../core/suite/build.ts';
import { earlyImports, importsOfTests, slowImports } from './early-imports.ts';

test('only slow packages that a file always imports are imported early', () => {
  const files = textTree({
    'rain.py': 'import os, numpy as np\nfrom scipy.stats import norm\ndef f():\n    import sklearn\n',
    'test_rain.py': 'import pandas  # tables\nimport numpy_financial\n',
    'notes.md': 'import sklearn\n',
  });
  expect(slowImports(files)).toEqual(['numpy', 'pandas', 'scipy.stats']);
});

test.for([
  { 'test_a.py': 'assert "pandas" in sys.modules' },
  { 'conftest.py': 'os.environ["PANDAS_COPY_ON_WRITE"] = "1"' },
  { 'pytest.ini': '[pytest]\nfilterwarnings = error' },
  { 'pyproject.toml': 'addopts = ["-W", "error"]' },
])('none is where it would show, as with %j', (other) => {
  expect(slowImports(textTree({ 'a.py': 'import pandas\n', ...other }))).toEqual([]);
});

test('a probe imports what the tests do', () => {
  const tests = textTree({ 'test_rain.py': 'import pandas as pd\nimport numpy\n' });
  const probe = new Map([...importsOfTests(tests), ...textTree({ 'test_exgen_calls.py': 'sys.modules' })]);
  expect(slowImports(probe)).toEqual(['numpy', 'pandas']);
});

test('the server learns of the modules that could hide another, and of no tests', () => {
  const work = textTree({ 'src/calendar.py': '', 'src/__init__.py': '', 'test_a.py': '', 'exgen_terms.py': '' });
  expect(earlyImports(['pandas'], work)).toEqual({ modules: ['pandas'], ownModules: ['calendar', 'src'] });
});
