target_sources(raystage PRIVATE
    job_folder.cpp
    slurm.cpp
    submit_command.cpp
    task_command.cpp
    task_log.cpp
    waiting.cpp
)

set(script ${PROJECT_SOURCE_DIR}/packaging/farm/slurm.sh)
configure_file(${script} ${RAYSTAGE_MODULE_DIR}/slurm.sh COPYONLY)
install(FILES ${script} DESTINATION lib/raystage COMPONENT runtime)
