<?xml version="1.0"?>
<PhoronixTestSuite>
  <ResultsParser>
    <OutputTemplate>524288, #_RESULT_#</OutputTemplate>
    <LineHint>524288,</LineHint>
  </ResultsParser>
</PhoronixTestSuite>
