name: kekulens-training
channels: [conda-forge]
dependencies:
  - python=3.12
  - pytorch-cpu=2.10
  - numpy
  - pillow
  - opencv
  - rdkit
  - onnx
  - onnxruntime
  - pip
  - pip:
      - epam.indigo==1.46.0
      - chemicals==1.5.2
      - drug-named-entity-recognition==2.0.9
