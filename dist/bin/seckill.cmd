@echo off
rem Opens the console, or with "simulate" runs the simulator. The server does not run on Windows.
setlocal
set "LIB=%~dp0..\lib"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -version >nul 2>&1
if errorlevel 1 (
  echo seckill: cannot run Java. Install version 25 or newer, or set JAVA_HOME. 1>&2
  pause
  exit /b 1
)

rem The command is cut off the whole line. SHIFT would also split the arguments at each comma and equals sign.
set REST=%*
if [%1]==[] set REST=console
if /i [%1]==[simulate] goto simulate
if [%1]==[] goto console
if /i [%1]==[console] goto console
echo Usage: seckill [console ^| simulate] [--help] 1>&2
exit /b 2

:console
set REST=%REST:*console=%
set "MODULE=console-fx"
set "MAIN=io.seckill.console.Main"
goto run

:simulate
set REST=%REST:*simulate=%
set "MODULE=load-sim"
set "MAIN=io.seckill.sim.Main"

:run
"%JAVA%" --enable-native-access=ALL-UNNAMED "-Dseckill.home=%USERPROFILE%\.seckill" "-Dseckill.simulate.classpath=%LIB%\load-sim\*" %JAVA_OPTS% -cp "%LIB%\%MODULE%\*" %MAIN% %REST%
exit /b %ERRORLEVEL%
