"""Modules that come with Python, a host program or a framework, and so with no package."""

import sys
from functools import cache

from verify_refs.text.normalise import word_set

HOSTED = word_set("""
    gdb lldb idaapi idc idautils binaryninja ghidra pykd rospy rclpy roslib ament_index_python launch launch_ros
    std_msgs sensor_msgs geometry_msgs nav_msgs tf2_ros cv_bridge bpy bpy_extras bmesh mathutils gpu maya pymel hou nuke
    unreal c4d pymxs FreeCAD FreeCADGui Rhino rhinoscriptsyntax scriptcontext adsk omni pxr carb qgis arcpy sublime
    sublime_plugin vim weechat hexchat xbmc xbmcgui xbmcaddon xbmcplugin xbmcvfs gimp gimpfu krita pcbnew uno unohelper
    uwsgi uwsgidecorators mod_wsgi mod_python plpy js pyodide pyodide_js pyscript micropip browser java javax jarray org
    com clr System Microsoft android micropython machine pyb esp esp32 rp2 network utime uos uasyncio ubinascii
    urequests ustruct usocket board microbit supervisor storage displayio dbutils awsglue apt apt_pkg rpm dnf yum
    selinux sitecustomize usercustomize pypyjit
""")


@cache
def standard_library() -> frozenset[str]:
    """Returns the standard modules of every version of Python, since a project may support any."""
    from stdlib_list import short_versions, stdlib_list

    modules = {module.partition(".")[0] for version in short_versions for module in stdlib_list(version)}
    return frozenset({*modules, *sys.stdlib_module_names, "_typeshed", "profiling", "__main__", "__pypy__"})
