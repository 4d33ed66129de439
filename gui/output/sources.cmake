raystage_gui_part(output
    SOURCES
        camera_choice.cpp
        claimed_keys.cpp
        device_menu.cpp
        final_render.cpp
        install.cpp
        passes.cpp
        picture_view.cpp
        queue_flow.cpp
        queue_form.cpp
        queue_panel.cpp
        render_history.cpp
        render_panel.cpp
        render_queue.cpp
        rendering.cpp
        results.cpp
        save_image.cpp
        setting_box.cpp
        step_memory.cpp
        variant_keeper.cpp
        variant_summary.cpp
        variants_panel.cpp
    ICONS camera_from_view image output_folder render render_queue stop variant
)
target_link_libraries(raystage-gui PRIVATE raystage-image-filters)
