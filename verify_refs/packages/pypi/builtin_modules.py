"""Modules that come with a language, a host program or a framework, and so with no package."""

import re
import sys
from functools import cache

from verify_refs.packages.tables import word_set

_NODE = word_set("""
    assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain events
    fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream
    string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib
""")
JAVASCRIPT_HOSTS = re.compile(
    r"""(?: vscode | atom | bun | pnpapi | k6 | meteor | original-fs | internal | lwc | lightning | c | N | sap | ember
          | photoshop | uxp | premierepro | indesign | @env | @generated | @site | @theme(?:-\w+)?
          | @ember | @glimmer | @embroider/virtual | @salesforce/(?:apex|schema|label|user|resourceUrl|i18n|client)
          | @docusaurus/(?:[A-Z]\w*|use[A-Z]\w*|router|constants|renderRoutes|isInternalUrl)
          | @internal | @temp | @siteData | @vite | @react-refresh | @qwik-[\w-]+ | @sapper | uno\.css | windi\.css
        )(?:/|$)""",
    re.VERBOSE,
)
PYTHON_HOSTS = word_set("""
    gdb lldb idaapi idc idautils binaryninja ghidra pykd rospy rclpy roslib ament_index_python launch launch_ros
    std_msgs sensor_msgs geometry_msgs nav_msgs tf2_ros cv_bridge bpy bpy_extras bmesh mathutils gpu maya pymel hou nuke
    unreal c4d pymxs FreeCAD FreeCADGui Rhino rhinoscriptsyntax scriptcontext adsk omni pxr carb qgis arcpy sublime
    sublime_plugin vim weechat hexchat xbmc xbmcgui xbmcaddon xbmcplugin xbmcvfs gimp gimpfu krita pcbnew uno unohelper
    uwsgi uwsgidecorators mod_wsgi mod_python plpy js pyodide pyodide_js pyscript micropip browser java javax jarray org
    com clr System Microsoft android micropython machine pyb esp esp32 rp2 network utime uos uasyncio ubinascii
    urequests ustruct usocket board microbit supervisor storage displayio dbutils awsglue apt apt_pkg rpm dnf yum
    selinux sitecustomize usercustomize pypyjit
""")


def is_built_into_node(specifier: str) -> bool:
    return specifier.partition("/")[0] in _NODE or specifier.startswith(("node:", "bun:"))


@cache
def standard_library() -> frozenset[str]:
    """Of every version of Python, since a project may support any."""
    from stdlib_list import short_versions, stdlib_list

    modules = {module.partition(".")[0] for version in short_versions for module in stdlib_list(version)}
    return frozenset({*modules, *sys.stdlib_module_names, "_typeshed", "profiling", "__main__", "__pypy__"})
