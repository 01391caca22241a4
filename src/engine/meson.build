engine_sources = files(
  'arena.c',
  'array.c',
  'breakdown.c',
  'error.c',
  'explain.c',
  'formula.c',
  'notation/aliases.c',
  'notation/dialect.c',
  'notation/likeness.c',
  'notation/pasted.c',
  'notation/pool-builder.c',
  'notation/printer.c',
  'notation/reader.c',
  'notation/rolisteam-clash.c',
  'notation/rolisteam-operators.c',
  'notation/rolisteam-parser.c',
  'notation/rolisteam-printer.c',
  'notation/rolisteam-text.c',
  'notation/rolisteam-tokens.c',
  'notation/rolisteam-validator.c',
  'notation/scope.c',
  'notation/standard-hints.c',
  'notation/standard-modifiers.c',
  'notation/standard-parser.c',
  'notation/standard-printer.c',
  'notation/standard-scanner.c',
  'number.c',
  'odds/algebra.c',
  'odds/budget.c',
  'odds/choice.c',
  'odds/compute.c',
  'odds/convolve.c',
  'odds/derive.c',
  'odds/die.c',
  'odds/distribution.c',
  'odds/group.c',
  'odds/joint.c',
  'odds/keep.c',
  'odds/lower-steps.c',
  'odds/lower.c',
  'odds/measurement.c',
  'odds/pool.c',
  'odds/query.c',
  'odds/rolls.c',
  'odds/scored-dice.c',
  'odds/solve.c',
  'odds/sum.c',
  'odds/table.c',
  'odds/total.c',
  'odds/unique.c',
  'result.c',
  'rewrite/check.c',
  'rewrite/damage.c',
  'rewrite/rewrite.c',
  'roll/arithmetic.c',
  'roll/branch.c',
  'roll/check.c',
  'roll/dice.c',
  'roll/evaluator.c',
  'roll/group.c',
  'roll/output.c',
  'roll/partition.c',
  'roll/redraw.c',
  'roll/reshape.c',
  'roll/select.c',
  'roll/sequence.c',
  'roll/source.c',
  'roll/test.c',
  'roll/value-set.c',
  'tree.c',
)

engine_args = cc.get_supported_arguments('-fno-plt')
# The loops that throw dice are about a sixth slower where they happen to straddle a boundary.
engine_args += cc.get_supported_arguments('-falign-loops=32')
if not get_option('debug')
  # GCC clears small structs with `rep stos`, which is slow to start: a tenth of an everyday roll.
  # Not in debug builds, whose commands clang-tidy has to read.
  engine_args += cc.get_supported_arguments('-mstringop-strategy=libcall')
endif

# The programs link this statically, and may use more than the installed header shows.
engine_lib = static_library('alea-engine', engine_sources,
  c_args: source_args + engine_args,
  c_pch: '../pch/engine.h',
  dependencies: [glib_dep, math_dep],
  gnu_symbol_visibility: 'hidden',
  include_directories: source_root,
)

engine_dep = declare_dependency(
  dependencies: [glib_dep, math_dep],
  include_directories: source_root,
  link_with: engine_lib,
)

libalea = shared_library('alea',
  dependencies: [glib_dep, math_dep],
  install: true,
  link_whole: engine_lib,
  version: '0.1.0',
)

install_headers('alea.h', subdir: 'alea')

import('pkgconfig').generate(libalea,
  description: 'Reads dice notation and rolls it',
  filebase: 'libalea',
  name: 'libalea',
  requires: 'glib-2.0',
  subdirs: 'alea',
)
