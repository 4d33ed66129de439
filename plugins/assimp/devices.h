#pragma once

#include "plugins/assimp/material.h"

// The properties of cameras and lights. `fit` is a choice of the camera's sensor_fit.
namespace raystage::importer {

Json perspectiveCamera(double focalLength, double sensorSize, const std::string& fit);
/// `angle` is the full opening across the fitted side, in radians.
Json cameraWithAngle(double angle, const std::string& fit);
Json orthographicCamera(double size, const std::string& fit);

// A light's colour may be brighter than white; the excess moves into its power.
Json pointLight(glm::dvec3 color, double watts);
/// The angles are full openings in degrees.
Json spotLight(glm::dvec3 color, double watts, double innerAngle, double outerAngle);
Json areaLight(glm::dvec3 color, double watts);
Json sunLight(glm::dvec3 color, double wattsPerSquareMetre);

} // namespace raystage::importer
