<?xml version="1.0" encoding="UTF-8"?>
<OfficeApp xmlns="http://schemas.microsoft.com/office/appforoffice/1.1" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:bt="http://schemas.microsoft.com/office/officeappbasictypes/1.0" xsi:type="MailApp">
  <Id>07b1a4a0-535b-4404-8918-aff6b948d6dc</Id>
  <Version>1.0.0.0</Version>
  <ProviderName>Radar</ProviderName>
  <DefaultLocale>en-US</DefaultLocale>
  <DisplayName DefaultValue="Radar"/>
  <Description DefaultValue="Shows what a message asks of you, and what your draft promises."/>
  <IconUrl DefaultValue="https://localhost:4781/icons/radar-64.png"/>
  <HighResolutionIconUrl DefaultValue="https://localhost:4781/icons/radar-128.png"/>
  <SupportUrl DefaultValue="https://localhost:4781/"/>
  <AppDomains>
    <AppDomain>https://localhost:4781</AppDomain>
  </AppDomains>
  <Hosts>
    <Host Name="Mailbox"/>
  </Hosts>
  <Requirements>
    <Sets>
      <Set Name="Mailbox" MinVersion="1.5"/>
    </Sets>
  </Requirements>
  <FormSettings>
    <Form xsi:type="ItemRead">
      <DesktopSettings>
        <SourceLocation DefaultValue="https://localhost:4781/outlook.html"/>
        <RequestedHeight>450</RequestedHeight>
      </DesktopSettings>
    </Form>
  </FormSettings>
  <Permissions>ReadItem</Permissions>
  <Rule xsi:type="ItemIs" ItemType="Message" FormType="Read"/>
  <DisableEntityHighlighting>true</DisableEntityHighlighting>
  <VersionOverrides xmlns="http://schemas.microsoft.com/office/mailappversionoverrides" xsi:type="VersionOverridesV1_0">
    <Requirements>
      <bt:Sets DefaultMinVersion="1.5">
        <bt:Set Name="Mailbox"/>
      </bt:Sets>
    </Requirements>
    <Hosts>
      <Host xsi:type="MailHost">
        <DesktopFormFactor>
          <ExtensionPoint xsi:type="MessageReadCommandSurface">
            <OfficeTab id="TabDefault">
              <Group id="Radar.Read">
                <Label resid="Name"/>
                <Control xsi:type="Button" id="Radar.Read.Open">
                  <Label resid="Name"/>
                  <Supertip>
                    <Title resid="Name"/>
                    <Description resid="ReadTip"/>
                  </Supertip>
                  <Icon>
                    <bt:Image size="16" resid="Icon16"/>
                    <bt:Image size="32" resid="Icon32"/>
                    <bt:Image size="80" resid="Icon80"/>
                  </Icon>
                  <Action xsi:type="ShowTaskpane">
                    <SourceLocation resid="Pane"/>
                  </Action>
                </Control>
              </Group>
            </OfficeTab>
          </ExtensionPoint>
          <ExtensionPoint xsi:type="MessageComposeCommandSurface">
            <OfficeTab id="TabDefault">
              <Group id="Radar.Compose">
                <Label resid="Name"/>
                <Control xsi:type="Button" id="Radar.Compose.Open">
                  <Label resid="Name"/>
                  <Supertip>
                    <Title resid="Name"/>
                    <Description resid="ComposeTip"/>
                  </Supertip>
                  <Icon>
                    <bt:Image size="16" resid="Icon16"/>
                    <bt:Image size="32" resid="Icon32"/>
                    <bt:Image size="80" resid="Icon80"/>
                  </Icon>
                  <Action xsi:type="ShowTaskpane">
                    <SourceLocation resid="Pane"/>
                  </Action>
                </Control>
              </Group>
            </OfficeTab>
          </ExtensionPoint>
        </DesktopFormFactor>
      </Host>
    </Hosts>
    <Resources>
      <bt:Images>
        <bt:Image id="Icon16" DefaultValue="https://localhost:4781/icons/radar-16.png"/>
        <bt:Image id="Icon32" DefaultValue="https://localhost:4781/icons/radar-32.png"/>
        <bt:Image id="Icon80" DefaultValue="https://localhost:4781/icons/radar-80.png"/>
      </bt:Images>
      <bt:Urls>
        <bt:Url id="Pane" DefaultValue="https://localhost:4781/outlook.html"/>
      </bt:Urls>
      <bt:ShortStrings>
        <bt:String id="Name" DefaultValue="Radar"/>
      </bt:ShortStrings>
      <bt:LongStrings>
        <bt:String id="ReadTip" DefaultValue="Show the tasks in this message."/>
        <bt:String id="ComposeTip" DefaultValue="Show the promises and asks in this draft."/>
      </bt:LongStrings>
    </Resources>
    <VersionOverrides xmlns="http://schemas.microsoft.com/office/mailappversionoverrides/1.1" xsi:type="VersionOverridesV1_1">
      <Requirements>
        <bt:Sets DefaultMinVersion="1.5">
          <bt:Set Name="Mailbox"/>
        </bt:Sets>
      </Requirements>
      <Hosts>
        <Host xsi:type="MailHost">
          <DesktopFormFactor>
            <SupportsSharedFolders>true</SupportsSharedFolders>
            <ExtensionPoint xsi:type="MessageReadCommandSurface">
              <OfficeTab id="TabDefault">
                <Group id="Radar.Read">
                  <Label resid="Name"/>
                  <Control xsi:type="Button" id="Radar.Read.Open">
                    <Label resid="Name"/>
                    <Supertip>
                      <Title resid="Name"/>
                      <Description resid="ReadTip"/>
                    </Supertip>
                    <Icon>
                      <bt:Image size="16" resid="Icon16"/>
                      <bt:Image size="32" resid="Icon32"/>
                      <bt:Image size="80" resid="Icon80"/>
                    </Icon>
                    <Action xsi:type="ShowTaskpane">
                      <SourceLocation resid="Pane"/>
                      <SupportsPinning>true</SupportsPinning>
                    </Action>
                  </Control>
                </Group>
              </OfficeTab>
            </ExtensionPoint>
            <ExtensionPoint xsi:type="MessageComposeCommandSurface">
              <OfficeTab id="TabDefault">
                <Group id="Radar.Compose">
                  <Label resid="Name"/>
                  <Control xsi:type="Button" id="Radar.Compose.Open">
                    <Label resid="Name"/>
                    <Supertip>
                      <Title resid="Name"/>
                      <Description resid="ComposeTip"/>
                    </Supertip>
                    <Icon>
                      <bt:Image size="16" resid="Icon16"/>
                      <bt:Image size="32" resid="Icon32"/>
                      <bt:Image size="80" resid="Icon80"/>
                    </Icon>
                    <Action xsi:type="ShowTaskpane">
                      <SourceLocation resid="Pane"/>
                      <SupportsPinning>true</SupportsPinning>
                    </Action>
                  </Control>
                </Group>
              </OfficeTab>
            </ExtensionPoint>
          </DesktopFormFactor>
          <MobileFormFactor>
            <ExtensionPoint xsi:type="MobileMessageReadCommandSurface">
              <Group id="Radar.Mobile">
                <Label resid="Name"/>
                <Control xsi:type="MobileButton" id="Radar.Mobile.Open">
                  <Label resid="Name"/>
                  <Icon xsi:type="bt:MobileIconList">
                    <bt:Image size="25" scale="1" resid="Icon25"/>
                    <bt:Image size="25" scale="2" resid="Icon50"/>
                    <bt:Image size="25" scale="3" resid="Icon75"/>
                    <bt:Image size="32" scale="1" resid="Icon32"/>
                    <bt:Image size="32" scale="2" resid="Icon64"/>
                    <bt:Image size="32" scale="3" resid="Icon96"/>
                    <bt:Image size="48" scale="1" resid="Icon48"/>
                    <bt:Image size="48" scale="2" resid="Icon96"/>
                    <bt:Image size="48" scale="3" resid="Icon144"/>
                  </Icon>
                  <Action xsi:type="ShowTaskpane">
                    <SourceLocation resid="Pane"/>
                  </Action>
                </Control>
              </Group>
            </ExtensionPoint>
          </MobileFormFactor>
        </Host>
      </Hosts>
      <Resources>
        <bt:Images>
          <bt:Image id="Icon16" DefaultValue="https://localhost:4781/icons/radar-16.png"/>
          <bt:Image id="Icon32" DefaultValue="https://localhost:4781/icons/radar-32.png"/>
          <bt:Image id="Icon80" DefaultValue="https://localhost:4781/icons/radar-80.png"/>
          <bt:Image id="Icon25" DefaultValue="https://localhost:4781/icons/radar-25.png"/>
          <bt:Image id="Icon50" DefaultValue="https://localhost:4781/icons/radar-50.png"/>
          <bt:Image id="Icon75" DefaultValue="https://localhost:4781/icons/radar-75.png"/>
          <bt:Image id="Icon64" DefaultValue="https://localhost:4781/icons/radar-64.png"/>
          <bt:Image id="Icon96" DefaultValue="https://localhost:4781/icons/radar-96.png"/>
          <bt:Image id="Icon48" DefaultValue="https://localhost:4781/icons/radar-48.png"/>
          <bt:Image id="Icon144" DefaultValue="https://localhost:4781/icons/radar-144.png"/>
        </bt:Images>
        <bt:Urls>
          <bt:Url id="Pane" DefaultValue="https://localhost:4781/outlook.html"/>
        </bt:Urls>
        <bt:ShortStrings>
          <bt:String id="Name" DefaultValue="Radar"/>
        </bt:ShortStrings>
        <bt:LongStrings>
          <bt:String id="ReadTip" DefaultValue="Show the tasks in this message."/>
          <bt:String id="ComposeTip" DefaultValue="Show the promises and asks in this draft."/>
        </bt:LongStrings>
      </Resources>
    </VersionOverrides>
  </VersionOverrides>
</OfficeApp>
