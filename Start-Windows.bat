@echo off
rem Double-click to install lifelab and start the course. Arguments go to run.py.
chcp 65001 >nul
if not exist "%~dp0run.py" goto packed

rem The launcher of python.org comes first. A bare "python" may only be an advert for the Store.
set "recent=import sys; sys.exit(sys.hexversion < 0x030B0000)"
set "interpreter=py -3"
py -3 -c "%recent%" >nul 2>nul
if %errorlevel% equ 0 goto run
set "interpreter=python"
python -c "%recent%" >nul 2>nul
if %errorlevel% equ 0 goto run

echo Install Python 3.11 or newer, then start this file again.
echo Bitte Python 3.11 oder neuer installieren und diese Datei dann erneut starten.
echo Установите Python 3.11 или новее и снова запустите этот файл.
echo https://www.python.org/downloads/
goto failed

:packed
echo Unpack the ZIP file first: right-click it, "Extract All".
echo Bitte zuerst die ZIP-Datei entpacken: Rechtsklick, "Alle extrahieren".
echo Сначала распакуйте ZIP-архив: правая кнопка мыши, "Извлечь все".
goto failed

:run
%interpreter% "%~dp0run.py" %*
if %errorlevel% equ 0 exit /b 0

:failed
rem The window would close before anyone had read it.
pause
exit /b 1
