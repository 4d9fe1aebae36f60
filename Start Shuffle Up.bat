@echo off
rem Double-click this on Windows. It finds Python 3.11 or later, and runs run.py with it.
setlocal
title Shuffle Up
if not exist "%~dp0run.py" goto still_zipped

rem Only a suitable Python answers 42. Windows has a stand-in that only points to its store.
set "IS_NEW_ENOUGH=import sys; sys.exit(42 if sys.version_info >= (3, 11) else 1)"
rem Without -3, py would let the first line of run.py choose some other Python.
set "PYTHON=py"
set "OPTION=-3"
py -3 -c "%IS_NEW_ENOUGH%" >nul 2>nul
if "%errorlevel%"=="42" goto found
set "PYTHON=python"
set "OPTION="
python -c "%IS_NEW_ENOUGH%" >nul 2>nul
if "%errorlevel%"=="42" goto found
set "PYTHON=python3"
python3 -c "%IS_NEW_ENOUGH%" >nul 2>nul
if "%errorlevel%"=="42" goto found

rem Python's installer leaves it off the PATH unless a box is ticked.
for /d %%D in ("%LocalAppData%\Programs\Python\Python3*" "%ProgramFiles%\Python3*") do call :try "%%~D\python.exe"
if not "%PYTHON%"=="python3" goto found

echo Shuffle Up needs Python 3.11 or later, and this computer does not have it.
echo Install it from https://www.python.org/downloads/ and then double-click this file again.
goto stay_open

:try
%1 -c "%IS_NEW_ENOUGH%" >nul 2>nul
if "%errorlevel%"=="42" set "PYTHON=%~1"
exit /b

:still_zipped
echo The rest of Shuffle Up is not beside this file.
echo If it came as a zip file, choose Extract All, and double-click this file in the new folder.
goto stay_open

:found
"%PYTHON%" %OPTION% "%~dp0run.py" %*
if "%errorlevel%"=="0" exit /b 0

:stay_open
pause
exit /b 1
