@echo off
rem Opens the console, or with "simulate" runs the simulator. The server does not run on Windows.
setlocal
set "LIB=%~dp0..\lib"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -version >nul 2>&1
if errorlevel 1 (
  echo seckill: cannot run Java. Install version 17 or newer, or set JAVA_HOME. 1>&2
  pause
  exit /b 1
)

set "REST="
set "MODULE=console-fx"
set "MAIN=io.seckill.console.Main"
if "%~1"=="" goto run
if /i "%~1"=="console" goto arguments
set "MODULE=load-sim"
set "MAIN=io.seckill.sim.Main"
if /i "%~1"=="simulate" goto arguments
echo Usage: seckill [console ^| simulate] [--help] 1>&2
exit /b 2

rem SHIFT does not change the list of all arguments, so those after the command are collected one by one.
:arguments
shift
if "%~1"=="" goto run
set REST=%REST% %1
goto arguments

:run
"%JAVA%" -Dfile.encoding=UTF-8 --enable-native-access=ALL-UNNAMED "-Dseckill.home=%USERPROFILE%\.seckill" "-Dseckill.simulate.classpath=%LIB%\load-sim\*" %JAVA_OPTS% -cp "%LIB%\%MODULE%\*" %MAIN% %REST%
exit /b %ERRORLEVEL%
