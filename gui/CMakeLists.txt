add_library(raystage-gui STATIC
    common/dialogs.cpp
    common/job_queue.cpp
    common/panel.cpp
    common/plain_text.cpp
    common/theme.cpp
    document/asset_watcher.cpp
    document/automatic_staging.cpp
    document/commands.cpp
    document/document.cpp
    document/history.cpp
    document/models.cpp
    files/asset_commands.cpp
    files/autosave.cpp
    files/import_options.cpp
    files/model_dialog.cpp
    files/recovery_bar.cpp
    outliner/outliner.cpp
    outliner/outliner_model.cpp
    outliner/outliner_update.cpp
    output/final_render.cpp
    output/picture_view.cpp
    output/render_panel.cpp
    output/save_image.cpp
    properties/binding.cpp
    properties/color_field.cpp
    properties/field_guard.cpp
    properties/fields.cpp
    properties/image_field.cpp
    properties/material_page.cpp
    properties/material_slots.cpp
    properties/number_box.cpp
    properties/number_field.cpp
    properties/property_editor.cpp
    properties/property_form.cpp
    shell/actions.cpp
    shell/file_drop.cpp
    shell/file_flow.cpp
    shell/main_window.cpp
    shell/status_bar.cpp
    viewport/current_images.cpp
    viewport/glyphs.cpp
    viewport/navigator.cpp
    viewport/new_nodes.cpp
    viewport/orbit.cpp
    viewport/overlays.cpp
    viewport/presentation.cpp
    viewport/viewport.cpp
    viewport/viewport_input.cpp
)
target_link_libraries(raystage-gui
    PUBLIC raystage-scenegraph Qt6::Widgets
    PRIVATE raystage-engine raystage-image raystage-plugin-host)
raystage_use_moc(raystage-gui)

set(icons
    aim area_light back box camera close cone cylinder float forward frame grid group hidden image mesh path plane
    point_light raystage render reset shown solid sphere spot_light stage stop sun_light torus up warning whitted)
list(TRANSFORM icons REPLACE ".+" "${PROJECT_SOURCE_DIR}/resources/icons/\\0.svg")
qt_add_resources(raystage-gui icons BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})

add_executable(raystage-editor shell/main.cpp)
target_link_libraries(raystage-editor PRIVATE raystage-gui)
add_dependencies(programs raystage-editor)
