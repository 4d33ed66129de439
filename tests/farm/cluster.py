"""A real Slurm of one node on loopback, with its own configuration, ports and munge key in a scratch folder."""

import contextlib
import getpass
import ipaddress
import os
import socket
import subprocess
import tempfile
from pathlib import Path

from farm_case import until

PATH = "/usr/bin:/usr/sbin:/bin"

# The node claims two cores whatever it has, so that two tasks can always run at once.
CONFIGURATION = """
ClusterName=raystage
SlurmctldHost={host}({address})
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket,cred_expire=5
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
MessageTimeout=60
KillWait=2
ReturnToService=2
NodeName=node NodeHostname={host} NodeAddr={address} CPUs=2
PartitionName=main Nodes=node Default=YES
PartitionName=renders Nodes=node
"""


def free_ports(address):
    with socket.create_server((address, 0)) as first, socket.create_server((address, 0)) as second:
        return first.getsockname()[1], second.getsockname()[1]


class Cluster(contextlib.ExitStack):
    """Leaving it cancels its jobs and stops its daemons."""

    def start(self):
        # Slurm listens either everywhere, or at the address of the machine's name.
        address = socket.gethostbyname(socket.gethostname())
        if not ipaddress.ip_address(address).is_loopback:
            raise OSError(f"Slurm would listen on {address}; give this machine's name a loopback address in /etc/hosts")
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="slurm-")))
        self.environment = {"PATH": PATH, "SLURM_CONF": str(self.folder / "slurm.conf")}
        names = {"host": socket.gethostname().split(".")[0], "user": getpass.getuser(), "folder": self.folder}
        (self.folder / "slurm.conf").write_text(
            CONFIGURATION.format(address=address, ports=free_ports(address), **names)
        )
        for inner in ("state", "spool"):
            (self.folder / inner).mkdir()
        (self.folder / "munge.key").touch(0o600)
        (self.folder / "munge.key").write_bytes(os.urandom(128))

        files = {"socket": "socket", "key-file": "key", "pid-file": "pid", "seed-file": "seed"}
        options = [f"--{option}={self.folder}/munge.{extension}" for option, extension in files.items()]
        self.daemons = []
        self.start_daemon("munged", "--foreground", "--force", *options)  # it must be forced into a private folder
        self.until_ready((self.folder / "munge.socket").exists, "munged")
        self.start_daemon("slurmctld", "-D")
        self.start_daemon("slurmd", "-D", "-N", "node")
        self.until_ready(lambda: self.ask("sinfo", "-h", "-p", "main", "-o", "%T", check=False) == "idle", "the node")
        self.callback(self.cancel_all)
        return self

    def start_daemon(self, name, *arguments):
        with (self.folder / f"{name}.log").open("w") as log:
            daemon = subprocess.Popen(
                [name, *arguments], env=self.environment, stdout=log, stderr=log, start_new_session=True
            )
        self.daemons.append(daemon)
        self.callback(daemon.wait)
        self.callback(daemon.terminate)

    def until_ready(self, condition, what):
        until(lambda: any(daemon.poll() is not None for daemon in self.daemons) or condition(), what)
        for daemon in self.daemons:
            if daemon.poll() is not None:
                raise OSError(f"{daemon.args[0]} ended:\n{(self.folder / f'{daemon.args[0]}.log').read_text()}")

    def ask(self, *command, check=True):
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True, check=False)
        if check and done.returncode:
            raise OSError(f"{command}: {done.stderr}")
        return done.stdout.strip()

    def cancel_all(self):
        self.ask("scancel", f"--user={getpass.getuser()}")
        until(lambda: not self.ask("squeue", "--noheader"), "the jobs to end")
