<?xml version="1.0"?>
<PhoronixTestSuite>
  <TestInformation>
    <Title>Rungs Mini N-Body</Title>
    <AppVersion>1.0.0</AppVersion>
    <Description>Seven CUDA N-body kernels, each checked against a reference, at 524,288 bodies.</Description>
    <ResultScale>Billion Interactions Per Second</ResultScale>
    <Proportion>HIB</Proportion>
    <TimesToRun>3</TimesToRun>
  </TestInformation>
  <TestProfile>
    <Version>1.0.0</Version>
    <SupportedPlatforms>Linux</SupportedPlatforms>
    <SoftwareType>Benchmark</SoftwareType>
    <TestType>Graphics</TestType>
    <License>Free</License>
    <Status>Unverified</Status>
    <InternalTags>CUDA</InternalTags>
    <Maintainer>Rungs</Maintainer>
  </TestProfile>
  <TestSettings>
    <Option>
      <DisplayName>Test</DisplayName>
      <Identifier>test</Identifier>
      <Menu>
        <Entry>
          <Name>Original</Name>
          <Value>shmoo-cuda-nbody-orig.sh</Value>
        </Entry>
        <Entry>
          <Name>SOA Data Layout</Name>
          <Value>shmoo-cuda-nbody-soa.sh</Value>
        </Entry>
        <Entry>
          <Name>Flush Denormals To Zero</Name>
          <Value>shmoo-cuda-nbody-ftz.sh</Value>
        </Entry>
        <Entry>
          <Name>Cache Blocking</Name>
          <Value>shmoo-cuda-nbody-block.sh</Value>
        </Entry>
        <Entry>
          <Name>Loop Unrolling</Name>
          <Value>shmoo-cuda-nbody-unroll.sh</Value>
        </Entry>
        <Entry>
          <Name>Several Bodies Per Thread (No Copies)</Name>
          <Value>shmoo-cuda-nbody-registers.sh</Value>
        </Entry>
        <Entry>
          <Name>Each Pair Once (No Copies)</Name>
          <Value>shmoo-cuda-nbody-pairs.sh</Value>
        </Entry>
      </Menu>
    </Option>
  </TestSettings>
</PhoronixTestSuite>
