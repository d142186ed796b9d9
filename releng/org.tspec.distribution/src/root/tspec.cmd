@echo off
rem The installed tspec command on Windows: finds Java, and runs.
setlocal EnableExtensions DisableDelayedExpansion
set "TSPEC_RELEASE=25"
set "TSPEC_JAVA="
call :locate

call :consider "%TSPEC_HOME%jre"
if defined JAVA_HOME call :consider_java_home
if not defined TSPEC_JAVA call :ask_java_on_path
for %%V in ("Eclipse Adoptium" Java Microsoft Zulu "Amazon Corretto") do call :consider_all "%ProgramFiles%\%%~V"
if not defined TSPEC_JAVA goto :no_java

if not defined TSPEC_ADDONS set "TSPEC_ADDONS=%TSPEC_HOME%addons"
"%TSPEC_JAVA%" "@%TSPEC_HOME%lib\jvm.options" "-Dtspec.workbench=%TSPEC_HOME%workbench" %TSPEC_JAVA_OPTIONS% -cp "%TSPEC_HOME%lib\tspec.jar" org.tspec.cli.Main %*
exit /b %ERRORLEVEL%

:no_java
echo tspec: Java %TSPEC_RELEASE% was not found. Install it (a JRE is enough, such as Eclipse Temurin's), and point JAVA_HOME at it; or unpack it as "%TSPEC_HOME%jre" 1>&2
exit /b 2

rem Only in a subroutine is the folder right when the command was quoted and found on the PATH.
:locate
set "TSPEC_HOME=%~dp0"
exit /b

rem Some set it with quotes. cmd misreads the line that drops them unless the variable is defined.
:consider_java_home
set "TSPEC_FOUND=%JAVA_HOME:"=%"
call :consider "%TSPEC_FOUND%"
exit /b

:consider_all
if defined TSPEC_JAVA exit /b
if not exist "%~1" exit /b
pushd "%~1"
for /d %%D in (*) do call :consider "%~1\%%D"
popd
exit /b

rem Takes the Java whose home is the argument, if it is recent enough and none was taken before.
:consider
if defined TSPEC_JAVA exit /b
if not exist "%~1\bin\java.exe" exit /b
if not exist "%~1\release" exit /b
set "TSPEC_FOUND=0"
for /f "usebackq tokens=1,* delims==" %%A in ("%~1\release") do if "%%A"=="JAVA_VERSION" set "TSPEC_FOUND=%%~B"
call :take "%~1\bin\java.exe"
exit /b

rem Installers put a stand-in on the PATH, so its folder tells nothing. It may print warnings before its version.
:ask_java_on_path
set "TSPEC_FOUND="
for /f "tokens=1,2" %%A in ('java.exe --version 2^>nul') do call :note_version "%%A" "%%B"
if defined TSPEC_FOUND call :take java.exe
exit /b

:note_version
if "%~1"=="openjdk" set "TSPEC_FOUND=%~2"
if "%~1"=="java" set "TSPEC_FOUND=%~2"
exit /b

:take
for /f "delims=.-+" %%V in ("%TSPEC_FOUND%") do set /a "TSPEC_FOUND=%%V" 2>nul
if %TSPEC_FOUND% GEQ %TSPEC_RELEASE% set "TSPEC_JAVA=%~1"
exit /b
