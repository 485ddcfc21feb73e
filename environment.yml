name: regression-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - jupyterlab>=4.2
  - nbgrader>=0.9.5,<0.10
  - numpy>=2
  - pandas>=2.2
  - scipy>=1.13
  - statsmodels>=0.14.2
  - matplotlib-base>=3.9
  - ipywidgets>=8.1
  - pip
  # The course itself, and the smaller libraries that pyproject.toml lists.
  - pip:
      - --editable .
