name: diamond-workbench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - distributed>=2024.8
  - hypothesis>=6.100
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - loky>=3.4
  - lxml>=5
  - markupsafe>=2.1
  - matplotlib-base>=3.9
  - nbval>=0.11
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.3
  - platformdirs>=4
  - pyarrow>=20
  - pydantic>=2.9
  - pytest>=8
  - scipy>=1.13
  - tomlkit>=0.13
  - tqdm>=4.66
  - voila>=0.5.8
  - pip
  - pip:
      - --editable .[test]
