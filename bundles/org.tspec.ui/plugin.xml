<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>

  <!-- Editors -->

  <extension point="org.eclipse.core.contenttype.contentTypes">
    <content-type id="org.tspec.ui.spec" name="TSpec" base-type="org.eclipse.core.runtime.text" file-extensions="tspec"
                  default-charset="UTF-8">
      <describer class="org.tspec.ui.internal.editor.SpecEncoding" plugin="org.tspec.ui"/>
    </content-type>
  </extension>
  <extension point="org.eclipse.ui.editors">
    <editor id="org.tspec.ui.editor" name="TSpec Editor" icon="icons/spec.svg" extensions="tspec" default="true"
            class="org.tspec.ui.internal.editor.SpecEditor"
            contributorClass="org.eclipse.ui.editors.text.TextEditorActionContributor">
      <contentTypeBinding contentTypeId="org.tspec.ui.spec"/>
    </editor>
    <editor id="org.tspec.ui.fmu" name="FMU Viewer" icon="icons/fmu.svg" extensions="fmu" default="true"
            class="org.tspec.ui.internal.fmu.FmuViewer"/>
  </extension>
  <extension point="org.eclipse.ui.themes">
    <themeElementCategory id="org.tspec.ui.colours" label="TSpec"/>
    <colorDefinition id="org.tspec.ui.keyword" label="Keyword" value="127,0,85" categoryId="org.tspec.ui.colours"/>
    <colorDefinition id="org.tspec.ui.string" label="Text" value="42,0,255" categoryId="org.tspec.ui.colours"/>
    <colorDefinition id="org.tspec.ui.number" label="Number" value="0,110,120" categoryId="org.tspec.ui.colours"/>
    <colorDefinition id="org.tspec.ui.comment" label="Comment" value="63,127,95" categoryId="org.tspec.ui.colours"/>
    <colorDefinition id="org.tspec.ui.function" label="Function" value="140,85,0" categoryId="org.tspec.ui.colours"/>
    <colorDefinition id="org.tspec.ui.declaration" label="Declared name" value="0,70,160" categoryId="org.tspec.ui.colours"/>
  </extension>
  <extension point="org.eclipse.e4.ui.css.swt.theme">
    <stylesheet uri="dark.css">
      <themeid refid="org.eclipse.e4.ui.css.theme.e4_dark"/>
    </stylesheet>
  </extension>
  <extension point="org.eclipse.search.searchResultViewPages">
    <viewPage id="org.tspec.ui.references" class="org.tspec.ui.internal.editor.ReferencesPage"
              searchResultClass="org.tspec.ui.internal.editor.ReferenceQuery$Result"/>
  </extension>

  <!-- Problems and failures. Projects and workspaces store the ids of the nature, the builder and the markers. -->

  <extension point="org.eclipse.core.resources.natures" id="org.tspec.ui.nature" name="TSpec">
    <runtime>
      <run class="org.tspec.ui.internal.problems.SpecNature"/>
    </runtime>
    <builder id="org.tspec.ui.builder"/>
  </extension>
  <extension point="org.eclipse.core.resources.builders" id="org.tspec.ui.builder" name="TSpec Checker">
    <builder hasNature="true">
      <run class="org.tspec.ui.internal.problems.SpecBuilder"/>
    </builder>
  </extension>
  <extension point="org.eclipse.core.resources.markers" id="org.tspec.ui.problem" name="TSpec Problem">
    <super type="org.eclipse.core.resources.problemmarker"/>
    <super type="org.eclipse.core.resources.textmarker"/>
    <persistent value="true"/>
  </extension>
  <extension point="org.eclipse.core.resources.markers" id="org.tspec.ui.failure" name="TSpec Failure">
    <super type="org.eclipse.core.resources.textmarker"/>
    <persistent value="true"/>
  </extension>
  <extension point="org.eclipse.ui.startup">
    <startup class="org.tspec.ui.internal.problems.SpecChecker"/>
  </extension>
  <extension point="org.eclipse.ui.ide.markerResolution">
    <markerResolutionGenerator markerType="org.tspec.ui.problem" class="org.tspec.ui.internal.problems.MarkerFixes"/>
  </extension>
  <extension point="org.eclipse.ui.editors.annotationTypes">
    <type name="org.tspec.ui.failure" markerType="org.tspec.ui.failure"/>
  </extension>
  <extension point="org.eclipse.ui.editors.markerAnnotationSpecification">
    <specification annotationType="org.tspec.ui.failure" label="TSpec Failures" icon="icons/failed.svg"
                   presentationLayer="4" contributesToHeader="false"
                   colorPreferenceKey="org.tspec.ui.failure.colour" colorPreferenceValue="200,62,56"
                   textPreferenceKey="org.tspec.ui.failure.text" textPreferenceValue="false"
                   highlightPreferenceKey="org.tspec.ui.failure.highlight" highlightPreferenceValue="false"
                   verticalRulerPreferenceKey="org.tspec.ui.failure.ruler" verticalRulerPreferenceValue="true"
                   overviewRulerPreferenceKey="org.tspec.ui.failure.overview" overviewRulerPreferenceValue="true"/>
  </extension>

  <!-- Launching -->

  <extension point="org.eclipse.debug.core.launchConfigurationTypes">
    <launchConfigurationType id="org.tspec.ui.launch" name="TSpec" modes="run"
                             delegate="org.tspec.ui.internal.launch.Launcher"/>
  </extension>
  <extension point="org.eclipse.ui.startup">
    <startup class="org.tspec.ui.internal.launch.MovedSpecs"/>
  </extension>
  <extension point="org.eclipse.debug.ui.launchConfigurationTypeImages">
    <launchConfigurationTypeImage id="org.tspec.ui.launchImage" configTypeID="org.tspec.ui.launch" icon="icons/tspec.svg"/>
  </extension>
  <extension point="org.eclipse.debug.ui.launchConfigurationTabGroups">
    <launchConfigurationTabGroup id="org.tspec.ui.launchTabs" type="org.tspec.ui.launch" description="Run the jobs of specs"
                                 class="org.tspec.ui.internal.launch.LaunchTab$Group"/>
  </extension>
  <extension point="org.eclipse.debug.ui.launchShortcuts">
    <shortcut id="org.tspec.ui.shortcut" label="TSpec" icon="icons/tspec.svg" modes="run"
              class="org.tspec.ui.internal.launch.LaunchShortcut">
      <configurationType id="org.tspec.ui.launch"/>
      <contextualLaunch>
        <enablement>
          <with variable="selection">
            <count value="1"/>
            <iterate>
              <adapt type="org.eclipse.core.resources.IResource">
                <or>
                  <test property="org.eclipse.core.resources.extension" value="tspec"/>
                  <and>
                    <instanceof value="org.eclipse.core.resources.IContainer"/>
                    <test property="org.eclipse.core.resources.projectNature" value="org.tspec.ui.nature"/>
                  </and>
                </or>
              </adapt>
            </iterate>
          </with>
        </enablement>
      </contextualLaunch>
    </shortcut>
  </extension>
  <!-- Only the declaration counts: it puts Run As into the context menus. No adapter is ever made. -->
  <extension point="org.eclipse.core.runtime.adapters">
    <factory adaptableType="org.eclipse.core.resources.IResource" class="">
      <adapter type="org.eclipse.debug.ui.actions.ILaunchable"/>
    </factory>
    <factory adaptableType="org.eclipse.ui.IFileEditorInput" class="">
      <adapter type="org.eclipse.debug.ui.actions.ILaunchable"/>
    </factory>
  </extension>
  <extension point="org.eclipse.debug.ui.consoleLineTrackers">
    <consoleLineTracker id="org.tspec.ui.consoleLinks" processType="tspec" class="org.tspec.ui.internal.launch.ConsoleLinks"/>
  </extension>

  <!-- View, wizards, perspective and the ready workbench -->

  <extension point="org.eclipse.ui.views">
    <category id="org.tspec.ui.views" name="TSpec"/>
    <view id="org.tspec.ui.results" name="TSpec Results" icon="icons/tspec.svg" category="org.tspec.ui.views"
          class="org.tspec.ui.internal.view.ResultsView"/>
  </extension>
  <extension point="org.eclipse.ui.newWizards">
    <category id="org.tspec.ui.wizards" name="TSpec"/>
    <wizard id="org.tspec.ui.newProject" name="TSpec Project" icon="icons/tspec.svg" category="org.tspec.ui.wizards"
            project="true" finalPerspective="org.tspec.ui.perspective" class="org.tspec.ui.internal.wizard.NewProjectWizard">
      <description>Make a project from an example, or for your own specs.</description>
    </wizard>
    <wizard id="org.tspec.ui.newSpec" name="Spec from FMU" icon="icons/spec.svg" category="org.tspec.ui.wizards"
            class="org.tspec.ui.internal.wizard.NewSpecWizard">
      <description>Write a first spec for an FMU.</description>
    </wizard>
  </extension>
  <extension point="org.eclipse.ui.exportWizards">
    <category id="org.tspec.ui.exports" name="TSpec"/>
    <wizard id="org.tspec.ui.exportCampaign" name="FMU Test Campaign" icon="icons/fmu.svg" category="org.tspec.ui.exports"
            class="org.tspec.ui.internal.wizard.ExportWizard">
      <description>Write the tests of a campaign as FMUs that any FMI tool can run.</description>
    </wizard>
  </extension>
  <extension point="org.eclipse.ui.perspectives">
    <perspective id="org.tspec.ui.perspective" name="TSpec" icon="icons/tspec.svg" class="org.tspec.ui.internal.Perspective"/>
  </extension>
  <extension point="org.eclipse.ui.perspectiveExtensions">
    <perspectiveExtension targetID="*">
      <view id="org.tspec.ui.results" relative="org.eclipse.ui.views.ProblemView" relationship="stack" visible="false"/>
    </perspectiveExtension>
  </extension>
  <extension point="org.eclipse.core.runtime.products" id="org.tspec.ui.workbench">
    <product name="TSpec" application="org.eclipse.ui.ide.workbench">
      <property name="appName" value="TSpec"/>
      <property name="aboutText" value="TSpec, a test bench for control software in FMUs, on the Eclipse Platform."/>
      <property name="windowImages" value="icons/tspec.svg"/>
      <property name="preferenceCustomization" value="workbench.ini"/>
      <property name="applicationXMI" value="org.eclipse.platform/LegacyIDE.e4xmi"/>
      <property name="cssTheme" value="org.eclipse.e4.ui.css.theme.e4_default"/>
      <property name="applicationCSSResources" value="platform:/plugin/org.eclipse.ui.themes/images/"/>
    </product>
  </extension>

  <!-- Commands, keys and menus -->

  <extension point="org.eclipse.ui.commands">
    <category id="org.tspec.ui.commands" name="TSpec"/>
    <command id="org.tspec.ui.runSpec" name="Run Spec" categoryId="org.tspec.ui.commands"
             defaultHandler="org.tspec.ui.internal.launch.LaunchShortcut"/>
    <command id="org.tspec.ui.runJob" name="Run Job under Cursor" categoryId="org.tspec.ui.commands"
             defaultHandler="org.tspec.ui.internal.launch.LaunchShortcut"/>
    <command id="org.tspec.ui.audit" name="Audit FMU" categoryId="org.tspec.ui.commands"
             defaultHandler="org.tspec.ui.internal.launch.AuditHandler"/>
    <command id="org.tspec.ui.record" name="Record Baseline" categoryId="org.tspec.ui.commands"
             defaultHandler="org.tspec.ui.internal.launch.RecordHandler"/>
    <command id="org.tspec.ui.rerun" name="Rerun" categoryId="org.tspec.ui.commands"
             defaultHandler="org.tspec.ui.internal.view.ResultCommands:rerun"/>
    <command id="org.tspec.ui.rerunFailed" name="Rerun Failed Jobs" categoryId="org.tspec.ui.commands"
             defaultHandler="org.tspec.ui.internal.view.ResultCommands:rerunFailed"/>
    <command id="org.tspec.ui.stop" name="Stop" categoryId="org.tspec.ui.commands"
             defaultHandler="org.tspec.ui.internal.view.ResultCommands:stop"/>
    <command id="org.tspec.ui.openReport" name="Open Report" categoryId="org.tspec.ui.commands"
             defaultHandler="org.tspec.ui.internal.view.ResultCommands:openReport"/>
    <command id="org.tspec.ui.load" name="Load Results" categoryId="org.tspec.ui.commands"
             defaultHandler="org.tspec.ui.internal.view.ResultCommands:load"/>
    <command id="org.tspec.ui.goToSource" name="Go to Source" categoryId="org.tspec.ui.commands"
             defaultHandler="org.tspec.ui.internal.view.ResultCommands:goToSource"/>
    <command id="org.tspec.ui.saveFinding" name="Save Finding as Test" categoryId="org.tspec.ui.commands"
             defaultHandler="org.tspec.ui.internal.view.ResultCommands:saveFinding"/>
    <command id="org.tspec.ui.specFromFmu" name="New Spec from FMU" categoryId="org.tspec.ui.commands"
             defaultHandler="org.tspec.ui.internal.wizard.NewSpecWizard$Command"/>
    <command id="org.tspec.ui.addNature" name="Add TSpec Nature" categoryId="org.tspec.ui.commands"
             defaultHandler="org.tspec.ui.internal.problems.SpecNature$Add"/>
    <command id="org.tspec.ui.openDeclaration" name="Open Declaration" categoryId="org.tspec.ui.commands"
             defaultHandler="org.tspec.ui.internal.editor.EditorCommands"/>
    <command id="org.tspec.ui.findReferences" name="Find References" categoryId="org.tspec.ui.commands"
             defaultHandler="org.tspec.ui.internal.editor.EditorCommands"/>
    <command id="org.tspec.ui.rename" name="Rename" categoryId="org.tspec.ui.commands"
             defaultHandler="org.tspec.ui.internal.editor.EditorCommands"/>
    <command id="org.tspec.ui.format" name="Format" categoryId="org.tspec.ui.commands"
             defaultHandler="org.tspec.ui.internal.editor.EditorCommands"/>
    <command id="org.tspec.ui.toggleComment" name="Toggle Comment" categoryId="org.tspec.ui.commands"
             defaultHandler="org.tspec.ui.internal.editor.EditorCommands"/>
  </extension>
  <extension point="org.eclipse.ui.commandImages">
    <image commandId="org.tspec.ui.runSpec" icon="icons/run.svg"/>
    <image commandId="org.tspec.ui.runJob" icon="icons/job.svg"/>
    <image commandId="org.tspec.ui.audit" icon="icons/fmu.svg"/>
    <image commandId="org.tspec.ui.rerun" icon="icons/rerun.svg"/>
    <image commandId="org.tspec.ui.rerunFailed" icon="icons/rerun-failed.svg"/>
    <image commandId="org.tspec.ui.stop" icon="icons/stop.svg"/>
    <image commandId="org.tspec.ui.openReport" icon="icons/report.svg"/>
    <image commandId="org.tspec.ui.load" icon="icons/load.svg"/>
    <image commandId="org.tspec.ui.specFromFmu" icon="icons/spec.svg"/>
  </extension>
  <extension point="org.eclipse.ui.contexts">
    <context id="org.tspec.ui.editorScope" name="Editing TSpec" parentId="org.eclipse.ui.textEditorScope"/>
  </extension>
  <extension point="org.eclipse.ui.bindings">
    <key commandId="org.tspec.ui.openDeclaration" sequence="F3" contextId="org.tspec.ui.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.tspec.ui.findReferences" sequence="M1+M2+G" contextId="org.tspec.ui.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.tspec.ui.rename" sequence="M2+M3+R" contextId="org.tspec.ui.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.tspec.ui.format" sequence="M1+M2+F" contextId="org.tspec.ui.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.tspec.ui.toggleComment" sequence="M1+/" contextId="org.tspec.ui.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.tspec.ui.runSpec" sequence="M1+R" contextId="org.tspec.ui.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.tspec.ui.runJob" sequence="M1+M3+R" contextId="org.tspec.ui.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
  </extension>
  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="menu:org.eclipse.ui.main.menu?after=additions">
      <menu id="org.tspec.ui.menu" label="Co-Simulation" mnemonic="m">
        <command commandId="org.tspec.ui.runSpec" mnemonic="R"/>
        <command commandId="org.tspec.ui.runJob" mnemonic="J">
          <visibleWhen>
            <with variable="activeEditorId"><equals value="org.tspec.ui.editor"/></with>
          </visibleWhen>
        </command>
        <command commandId="org.tspec.ui.audit" label="Audit FMU..." mnemonic="A"/>
        <command commandId="org.tspec.ui.record" label="Record Baseline..." mnemonic="B"/>
        <command commandId="org.eclipse.debug.ui.commands.OpenRunConfigurations" label="Run Configurations..." mnemonic="C"/>
        <separator name="run" visible="true"/>
        <command commandId="org.tspec.ui.rerun" mnemonic="e"/>
        <command commandId="org.tspec.ui.rerunFailed" mnemonic="F"/>
        <command commandId="org.tspec.ui.stop" mnemonic="S"/>
        <separator name="results" visible="true"/>
        <command commandId="org.tspec.ui.openReport" mnemonic="O"/>
        <command commandId="org.tspec.ui.load" label="Load Results..." mnemonic="L"/>
        <separator name="new" visible="true"/>
        <command commandId="org.tspec.ui.specFromFmu" label="New Spec from FMU..." mnemonic="N"/>
      </menu>
    </menuContribution>
    <menuContribution locationURI="toolbar:org.eclipse.ui.main.toolbar?after=additions">
      <toolbar id="org.tspec.ui.toolbar" label="TSpec">
        <command commandId="org.tspec.ui.runSpec" icon="icons/tspec.svg"/>
      </toolbar>
    </menuContribution>
    <menuContribution locationURI="toolbar:org.tspec.ui.results">
      <command commandId="org.tspec.ui.rerun"/>
      <command commandId="org.tspec.ui.rerunFailed"/>
      <command commandId="org.tspec.ui.stop"/>
      <command commandId="org.tspec.ui.openReport"/>
      <command commandId="org.tspec.ui.load"/>
    </menuContribution>
    <menuContribution locationURI="menu:org.tspec.ui.results">
      <dynamic id="org.tspec.ui.history" class="org.tspec.ui.internal.view.HistoryMenu"/>
    </menuContribution>
    <menuContribution locationURI="popup:org.tspec.ui.results">
      <command commandId="org.tspec.ui.goToSource"/>
      <command commandId="org.tspec.ui.saveFinding"/>
      <command commandId="org.tspec.ui.rerunFailed"/>
      <command commandId="org.tspec.ui.openReport"/>
    </menuContribution>
    <menuContribution locationURI="popup:#TSpecEditorContext?after=group.open">
      <command commandId="org.tspec.ui.openDeclaration"/>
      <command commandId="org.tspec.ui.findReferences"/>
    </menuContribution>
    <menuContribution locationURI="popup:#TSpecEditorContext?after=group.edit">
      <command commandId="org.tspec.ui.rename" label="Rename..."/>
      <command commandId="org.tspec.ui.format"/>
      <command commandId="org.tspec.ui.toggleComment"/>
    </menuContribution>
    <menuContribution locationURI="popup:org.eclipse.ui.popup.any?after=additions">
      <command commandId="org.tspec.ui.specFromFmu" label="New Spec from FMU...">
        <visibleWhen>
          <iterate ifEmpty="false">
            <adapt type="org.eclipse.core.resources.IResource">
              <test property="org.eclipse.core.resources.extension" value="fmu"/>
            </adapt>
          </iterate>
        </visibleWhen>
      </command>
      <command commandId="org.tspec.ui.audit">
        <visibleWhen>
          <iterate ifEmpty="false">
            <adapt type="org.eclipse.core.resources.IResource">
              <test property="org.eclipse.core.resources.extension" value="fmu"/>
            </adapt>
          </iterate>
        </visibleWhen>
      </command>
      <command commandId="org.tspec.ui.load">
        <visibleWhen>
          <iterate ifEmpty="false">
            <adapt type="org.eclipse.core.resources.IResource">
              <test property="org.eclipse.core.resources.name" value="results.json"/>
            </adapt>
          </iterate>
        </visibleWhen>
      </command>
    </menuContribution>
    <menuContribution locationURI="popup:org.eclipse.ui.projectConfigure?after=additions">
      <command commandId="org.tspec.ui.addNature">
        <visibleWhen>
          <iterate ifEmpty="false">
            <adapt type="org.eclipse.core.resources.IProject">
              <test property="org.eclipse.core.resources.open"/>
              <not><test property="org.eclipse.core.resources.projectNature" value="org.tspec.ui.nature"/></not>
            </adapt>
          </iterate>
        </visibleWhen>
      </command>
    </menuContribution>
  </extension>
</plugin>
