# conda env create -f environment.yml && conda activate lifelab && lifelab
name: lifelab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - jupyterlab>=4.7,<5
  - ipykernel>=7.4
  - ipywidgets>=8.1
  - ipycanvas>=0.14.3,<0.15
  - anywidget>=0.11
  - numpy>=2
  - pip
  - pip:
      # lifelab from this folder, with the language packs and the rest of pyproject.toml
      - .
