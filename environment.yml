# conda env create -f environment.yml && conda activate lifelab && lifelab
name: lifelab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - numpy>=2
  - pip
  - pip:
      # lifelab from this folder, with what pyproject.toml asks for: jupyterlab and its language
      # packs, ipykernel, ipywidgets, ipycanvas, anywidget. conda-forge lags behind PyPI for these.
      - .
