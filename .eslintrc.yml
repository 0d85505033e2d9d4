root: true
extends: eslint:recommended
env: {browser: true, es6: true}
parserOptions: {ecmaVersion: 2019}
rules:
  eqeqeq: error
  indent: [error, 2]
  max-len: [error, 130]
  no-var: error
  prefer-const: error
  require-atomic-updates: "off"
  semi: error
