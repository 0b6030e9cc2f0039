import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

/** These round differently from one JavaScript engine to the next. */
const INEXACT = 'a?(sin|cos|tan)h?|atan2|hypot|pow|cbrt|exp|expm1|log(2|10|1p)?|random';

export default defineConfig(
  { ignores: ['dist', '_site', '.scratch'] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    // All that a crowd's run depends on, which must be the same on every engine. Powers of two are exact.
    files: ['src/{core,geometry,random,cells,grid,hex,world,graph,navmesh,fields,paths,sight,agents}/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: `MemberExpression[object.name='Math'][property.name=/^(${INEXACT})$/]`,
          message: 'This differs between engines. See src/geometry/angles.ts, lengthOf and seededRandom.',
        },
        {
          selector: "BinaryExpression[operator='**'][left.value!=2], AssignmentExpression[operator='**=']",
          message: 'Powers differ between engines. Multiply instead.',
        },
      ],
    },
  },
  {
    // CommonJS, as in the projects that these serve or stand for.
    files: ['pathfinding/**', 'test/package/fixtures/**/*.js'],
    rules: { 'no-undef': 'off', '@typescript-eslint/no-require-imports': 'off' },
  },
  {
    files: ['test/**'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': 'off',
      '@typescript-eslint/no-non-null-assertion': 'off',
    },
  },
);
